# Numbers that threads share. C11 has these operations, but Microsoft's compiler does not.

cdef extern from *:
    """
    #if defined(_WIN32)
    __declspec(dllimport) int __stdcall SwitchToThread(void);
    #define carom_give_way() SwitchToThread()
    #else
    #include <sched.h>
    #define carom_give_way() sched_yield()
    #endif
    #if defined(__GNUC__)
    #define carom_load(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
    #define carom_store(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
    #define carom_add(place, value) __atomic_fetch_add(place, value, __ATOMIC_ACQ_REL)
    #define carom_replace(place, old, value) __sync_bool_compare_and_swap(place, old, value)
    #else
    #include <intrin.h>
    #if defined(_M_X64) && !defined(_M_ARM64EC)
    /* Here a volatile read acquires. A locked one would make threads that wait fight over the cache line. */
    #define carom_load(place) (*(volatile long long*)(place))
    #else
    #define carom_load(place) _InterlockedOr64(place, 0)
    #endif
    #define carom_store(place, value) _InterlockedExchange64(place, value)
    #define carom_add(place, value) _InterlockedExchangeAdd64(place, value)
    #define carom_replace(place, old, value) (_InterlockedCompareExchange64(place, value, old) == (old))
    #endif
    """
    long long atomic_load "carom_load" (long long* place) noexcept nogil
    void atomic_store "carom_store" (long long* place, long long value) noexcept nogil
    # Returns what it held before.
    long long atomic_add "carom_add" (long long* place, long long value) noexcept nogil
    # Only if it still holds `old`. Returns whether it did.
    bint atomic_replace "carom_replace" (long long* place, long long old, long long value) noexcept nogil
    # Let another thread have this core.
    void give_way "carom_give_way" () noexcept nogil
