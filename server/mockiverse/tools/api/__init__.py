"""The tool set `api`: tools and actions that look like another API's operations."""
