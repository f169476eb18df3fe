"""A self-hosted universe of mock APIs for testing AI agents.

The public surface is the command line, the HTTP routes and the stored formats. The modules of
this package are internal.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
