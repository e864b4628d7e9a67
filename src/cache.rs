//! The memory of big tables: how much there is, and hiding the wait for it.

/// So many bytes, or less if the system would refuse them. Tables fill slowly, and must not fail halfway.
pub fn obtainable(bytes: usize) -> usize {
    // The pages are never touched. The rest of the program needs room too, but WebAssembly gives none of it back.
    let spare = |bytes: usize| if cfg!(target_family = "wasm") { 0 } else { bytes / 2 };
    let is_granted = |&bytes: &usize| {
        let mut probe = Vec::<u8>::new();
        let reserved = probe.try_reserve_exact(bytes.saturating_add(spare(bytes)));
        std::hint::black_box(probe);
        reserved.is_ok()
    };
    let mut sizes = std::iter::successors(Some(bytes), |&bytes| (bytes > 1 << 20).then_some(bytes / 8 * 7));
    let granted = sizes.find(is_granted).unwrap_or(bytes.min(1 << 20));
    if granted < bytes {
        log::warn!("the system has not {} MB for the tables, so they get {} MB", bytes >> 20, granted >> 20);
    }
    granted
}

/// Starts to fetch `items[index]` into the processor's cache.
///
/// The tables that use it are far larger than the cache, and without it they would stall on nearly every look.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// Asks the system to back `items` with huge pages.
///
/// With small pages, nearly every look into a big table also misses the processor's cache of addresses.
pub fn prefer_huge_pages<T>(items: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = items.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        #[allow(unsafe_code)]
        // SAFETY: the range is empty or lies inside `items`, and this advice changes none of its bytes.
        unsafe {
            libc::madvise(start.wrapping_add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE);
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}
