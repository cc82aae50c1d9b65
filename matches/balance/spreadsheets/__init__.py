"""The draft as a workbook or CSV files, and back."""
