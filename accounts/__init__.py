"""People, invitations, sign-in and tokens."""
