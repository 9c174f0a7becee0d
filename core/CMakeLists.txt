# Data types and statistics.
atombench_add_module(LINKS fmt::fmt-header-only)
