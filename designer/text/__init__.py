"""How alike two wordings are, in English and Chinese, learnt from a few examples."""
