"""SentencePiece's model message. Its class is made at import, so type checkers cannot see it."""

from typing import Any

from sentencepiece import sentencepiece_model_pb2

ModelProto: Any = vars(sentencepiece_model_pb2)["ModelProto"]
