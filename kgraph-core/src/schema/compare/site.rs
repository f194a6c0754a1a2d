//! Where in a file the values of a type are.

#[derive(Clone, Default)]
pub(super) struct Site {
    /// As in [`Break::path`](crate::schema::Break::path).
    pub(super) path: String,
    /// The tags of the nearest mapping that has any, such as `type: Load`.
    pub(super) within: String,
    /// How many steps the path has.
    pub(super) depth: usize,
}

impl Site {
    fn step(&self, step: &str) -> Self {
        Self { path: self.path.clone() + step, within: self.within.clone(), depth: self.depth + 1 }
    }

    pub(super) fn key(&self, key: &str) -> Self {
        if key.is_empty() || key.contains(['.', '[', ' ']) {
            self.step(&format!("[\"{key}\"]"))
        } else if self.path.is_empty() {
            self.step(key)
        } else {
            self.step(&format!(".{key}"))
        }
    }

    pub(super) fn any_key(&self) -> Self {
        self.key("<key>")
    }

    pub(super) fn any_value(&self) -> Self {
        self.key("*")
    }

    pub(super) fn item(&self, index: usize) -> Self {
        self.step(&format!("[{index}]"))
    }

    pub(super) fn any_item(&self) -> Self {
        self.step("[]")
    }
}
