"""The inference graph: tokenizer, model, search and detokenizer, in ops that TFLite has."""
