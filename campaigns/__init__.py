"""The ground floor: accounts, campaigns, roles, characters, and what all games share."""
