// An allocator that can be told to fail. It replaces the C library's for the whole process, so the
// libraries' allocations fail too.
#ifndef STRESS_ALLOCATOR_H
#define STRESS_ALLOCATOR_H

// From now on the allocation of this number fails, counted from 1. None does for 0.
void fail_allocation(long number);

// Since the last call of that.
long count_allocations(void);

// The code that asked for the allocation that failed.
const void *failed_caller(void);

long count_live_blocks(void);

#endif
