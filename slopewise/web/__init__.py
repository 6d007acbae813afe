"""The web pages: thin callers of the public functions, for students and teachers."""
