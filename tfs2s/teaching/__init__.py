"""Pairs made by a teacher from text in one language, for distillation and back-translation."""
