# Code whose memory a worker must get too allocates from src/platform/windows/heap.c.
OWN_HEAP := -Dmalloc=dlmalloc -Dcalloc=dlcalloc -Drealloc=dlrealloc -Dfree=dlfree
