"""The evening, as scripts that the loop steps. Scenes hold no rule and know no driver."""
