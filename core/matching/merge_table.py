from core.matching.attributed import AttributedTable as MergeTable

__all__ = ["MergeTable"]
