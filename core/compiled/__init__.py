"""What compiled kernels are built from: the decorators, threads and SIMD values."""
