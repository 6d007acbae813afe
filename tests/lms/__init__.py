"""Readers of each LMS format, written from its importer's rules and sharing nothing with the exporters."""
