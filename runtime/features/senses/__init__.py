"""What agents notice: sight, hearing, touch and harm, with reports, memory and suspicion."""
