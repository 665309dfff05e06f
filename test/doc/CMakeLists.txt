# The manual's samples.
