"""Response files of any kind, read into each student's submissions."""

from slopewise.grader.responses.reading import Responses, read_responses

__all__ = ["Responses", "read_responses"]
