"""REST and MCP. These modules translate requests and replies, and do nothing else."""
