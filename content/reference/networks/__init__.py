"""Neural networks, from one activation to transformers and generative models."""
