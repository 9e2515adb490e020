"""Telling people things: the inbox, mail and web push."""
