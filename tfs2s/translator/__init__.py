"""What users translate with: a stored model, or one that is still in memory."""
