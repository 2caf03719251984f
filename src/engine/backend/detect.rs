//! Which back ends this processor runs, and which of them to use.

use std::sync::LazyLock;

use super::Backend;

/// The environment variable that overrides the choice of back end.
const OVERRIDE: &str = "NINEFOLD_BACKEND";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{OVERRIDE} is {name:?}, but this processor runs only: {available}")]
pub(crate) struct UnknownBackend {
    name: String,
    available: String,
}

impl Backend {
    /// The back end that the environment names, or else the fastest. It is looked for only once.
    #[inline]
    pub fn chosen() -> Result<&'static Backend, &'static UnknownBackend> {
        static CHOSEN: LazyLock<Result<Backend, UnknownBackend>> = LazyLock::new(Backend::choose);
        CHOSEN.as_ref()
    }

    fn choose() -> Result<Backend, UnknownBackend> {
        let wanted = std::env::var_os(OVERRIDE).unwrap_or_default();
        let found = backends().find(|backend| wanted.is_empty() || wanted == backend.name());
        found.ok_or_else(|| UnknownBackend {
            name: wanted.to_string_lossy().into_owned(),
            available: backends().map(Backend::name).collect::<Vec<_>>().join(", "),
        })
    }
}

/// The back ends that this processor runs, fastest first.
pub(crate) fn backends() -> impl Iterator<Item = Backend> {
    let backends = [
        #[cfg(target_arch = "x86_64")]
        super::x86::avx512(),
        #[cfg(target_arch = "x86_64")]
        super::x86::avx2(),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        Some(super::neon::backend()),
        Some(super::portable::backend()),
    ];
    backends.into_iter().flatten()
}
