//! `default = path`, where only the compiler knows whether the path names a function or a value.

/// What gives a default of type `T`. The compiler infers the `Way`, which keeps the impls apart.
#[diagnostic::on_unimplemented(
    message = "this `default` does not give a `{T}`",
    label = "this is a `{Self}`",
    note = "give a value of the field's type, or a function that takes no arguments and returns one"
)]
pub trait GivesDefault<T, Way> {
    fn give(self) -> T;
}

pub struct AsValue;
pub struct ByCall;

impl<T> GivesDefault<T, AsValue> for T {
    #[inline]
    fn give(self) -> T {
        self
    }
}

impl<T, F: FnOnce() -> T> GivesDefault<T, ByCall> for F {
    #[inline]
    fn give(self) -> T {
        self()
    }
}

#[inline]
pub fn default_from<T, Way>(path: impl GivesDefault<T, Way>) -> T {
    path.give()
}
