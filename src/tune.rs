//! TEMPORARY
#[macro_export]
#[doc(hidden)]
macro_rules! p {
    ($name:literal, $d:expr) => {{
        static V: std::sync::LazyLock<f32> =
            std::sync::LazyLock::new(|| std::env::var($name).map_or($d as f32, |s| s.parse().unwrap()));
        *V
    }};
}
pub static ST: parking_lot::Mutex<std::collections::BTreeMap<(&'static str, u32, u32), [u64; 3]>> =
    parking_lot::Mutex::new(std::collections::BTreeMap::new());
pub fn stat(k: &'static str, a: u32, b: u32, nodes: u64, win: bool) {
    if p!("STAT", 0.) > 0. {
        let mut s = ST.lock();
        let e = s.entry((k, a, b)).or_default();
        e[0] += 1;
        e[1] += nodes;
        e[2] += win as u64;
    }
}
pub fn dump() {
    for (k, v) in ST.lock().iter() {
        if v[1] > 300_000 {
            eprintln!("{k:?} n {} Mnodes {:.1} wins {} per {}", v[0], v[1] as f64 / 1e6, v[2], v[1] / v[2].max(1));
        }
    }
}
