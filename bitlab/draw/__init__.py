"""Pictures that verdicts, charts, notebooks or several toys use. A toy's own are in widgets/."""
