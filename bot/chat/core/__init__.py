"""What every subject uses: the interaction, replies, routes, posting and markup."""
