# Result sets, aggregation and regression detection.
atombench_add_module(USES normalize)
