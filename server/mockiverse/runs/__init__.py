"""Scopes, and the one executor behind every transport."""
