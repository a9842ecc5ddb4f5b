"""What runs in a hub teacher's own process. Only this imports Transformers and CTranslate2."""
