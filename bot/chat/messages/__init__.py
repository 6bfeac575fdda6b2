"""What the bot shows: functions from records to replies, which send nothing."""
