"""Host tools for pirateboard."""
