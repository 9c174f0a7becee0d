# BogoGFLOPS and every derived metric.
atombench_add_module(USES core)
