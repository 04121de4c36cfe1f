"""Editor features as plain functions of a document and an offset. Knows nothing of LSP."""
