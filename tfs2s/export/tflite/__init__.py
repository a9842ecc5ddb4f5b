"""The `.tflite`: tracing, converting, shrinking and checking it."""
