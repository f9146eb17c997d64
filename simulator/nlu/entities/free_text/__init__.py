"""Named-entity extraction for free-text slots: names, places, addresses and titles inside a sentence.

`candidates` proposes spans, `features` describes each as the value of each variable, and `reader` scores them
with the log-linear model in `weights.json`. A new feature goes in `features`, and counts once
`tests.text_values.fit` has refitted the weights.
"""
