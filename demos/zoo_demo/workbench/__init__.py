"""The tab for tasks that read documents, where people check and correct a reading."""
