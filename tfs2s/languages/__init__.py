"""What is particular to a script or a language."""
