"""What Why says of the senses."""
