"""Set wordings as data, and finding them in a remark."""
