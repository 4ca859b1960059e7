//! `pathstar._native`: converts Python values to library calls and back, and holds no rule.
//!
//! A keyword is a line in `keywords.rs` and one in `python/pathstar/_options.py`. A class or a
//! function is a name below, a stub in `_native.pyi` and a name in `_public.py`. Doc comments on
//! what Python sees are its docstrings, and the tests run their examples.

mod batch;
mod errors;
mod graph;
mod grid;
mod interrupt;
mod keywords;
mod load;
mod object_size;
mod pickle;
mod points;
mod prepare;
mod roads;
mod robots;
mod route;
mod shared;
mod states;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Defines `helper`, which calls a function of one of the package's Python modules.
macro_rules! helpers_in {
    ($module:literal) => {
        pub fn helper<'py>(
            py: Python<'py>,
            name: &str,
            args: impl pyo3::call::PyCallArgs<'py>,
        ) -> PyResult<Bound<'py, PyAny>> {
            static MODULE: pyo3::sync::PyOnceLock<Py<PyModule>> = pyo3::sync::PyOnceLock::new();
            let module = MODULE.get_or_try_init(py, || py.import($module).map(Bound::unbind))?;
            module.bind(py).call_method1(name, args)
        }
    };
}
use helpers_in;

/// Runs the `pathstar` command, and returns its exit status.
#[pyfunction]
fn _run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| pathstar_cli::run(args))
}

/// The compiled part of pathstar. Import its names from `pathstar`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        _run_command, graph::Graph, grid::Field, grid::Grid, grid::SlicedSearch, load::load,
        roads::RoadRoute, roads::Roads, robots::VoxelGrid, robots::World, route::Route,
        route::Routes, states::anytime, states::astar,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
