//! The element-wise steps of an [`Execute`](super::Execute).

use kgraph_core::{Mapping, UnknownKeys};

use super::behavior::{Behavior, View};
use super::error::CommandError;
use super::flow::{DataFlow, Tag};
use crate::data_type::DataType;
use crate::macros::{constructors, one_of};

one_of! {
    /// An element-wise step.
    #[derive(DataFlow)]
    XOp {
        #[kgraph(rename = "E_Neg")] Neg,
        #[kgraph(rename = "E_Abs")] Abs,
        #[kgraph(rename = "E_Not")] Not,
        #[kgraph(rename = "E_RandomNumber")] RandomNumber,
        #[kgraph(rename = "E_Cvt")] Cvt,
        #[kgraph(rename = "E_Add")] Add,
        #[kgraph(rename = "E_Sub")] Sub,
        #[kgraph(rename = "E_Mul")] Mul,
        #[kgraph(rename = "E_Div")] Div,
        #[kgraph(rename = "E_And")] And,
        #[kgraph(rename = "E_Or")] Or,
        #[kgraph(rename = "E_GreaterThan")] GreaterThan,
        /// It is missing from rocRoller's table of names, which calls it `Unknown`.
        #[kgraph(rename = "Unknown", alias = "E_StochasticRoundingCvt")] StochasticRoundingCvt,
        #[kgraph(rename = "E_Conditional")] Conditional,
    }
}

/// Declares steps by their operands. rocRoller's text leaves out those after the semicolon.
/// A conversion names the field of its target after an arrow.
macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident($($shown:ident),* $(; $hidden:ident)?) $(-> $target:ident)?,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Mapping, DataFlow)]
        #[non_exhaustive]
        pub struct $name {
            /// The result.
            #[command(tag, output)]
            pub dest: Tag,
            $(
                /// An operand.
                #[command(input)]
                pub $shown: Tag,
            )*
            $(
                /// An operand.
                #[command(input)]
                pub $hidden: Tag,
            )?
            $(
                /// The result's type, which files do not hold.
                #[kgraph(skip)]
                pub $target: DataType,
            )?
            /// Keys that kgraph does not know.
            #[kgraph(unknown)]
            pub unknown: UnknownKeys,
        }

        constructors!($name($($shown: Tag),* $(, $hidden: Tag)?););

        impl Behavior for $name {
            fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
                let tags = [self.dest, $(self.$shown),*].map(|tag| tag.to_string());
                Ok(format!("E_{} {}", Self::NAME, tags.join(", ")))
            }
        }
    )*};
}

steps! {
    /// `-a`.
    Neg(a),
    /// `|a|`.
    Abs(a),
    /// `!a`.
    Not(a),
    /// The next number of the generator `a`.
    RandomNumber(a),
    /// `a` in another type.
    Cvt(a) -> data_type,
    /// `a + b`.
    Add(a, b),
    /// `a - b`.
    Sub(a, b),
    /// `a * b`.
    Mul(a, b),
    /// `a / b`.
    Div(a, b),
    /// `a & b`.
    And(a, b),
    /// `a | b`.
    Or(a, b),
    /// `a > b`.
    GreaterThan(a, b),
    /// `a` in a narrower type, rounded at random with the seed `b`.
    StochasticRoundingCvt(a, b) -> data_type,
    /// `a ? b : c`.
    Conditional(a, b; c),
}
