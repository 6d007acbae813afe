"""Exports for learning management systems. They format finished problems and calculate nothing."""
