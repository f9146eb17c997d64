"""Names, places, addresses and titles inside a sentence.

`candidates` proposes stretches of the message, `features` describes each as the value of each variable, and
`reader` turns that into probabilities with the fitted `weights.json`.
"""
