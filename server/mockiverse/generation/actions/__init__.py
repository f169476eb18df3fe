"""Makes action tasks: requests, with the changes that they call for."""
