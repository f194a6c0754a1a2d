//! Integer formulas, which simplify as they are built.
//!
//! Constants are worked out exactly. The rules for what is not constant take each name to be at
//! least 0, as an index or a size is.

use std::ops::RangeInclusive;
use std::rc::Rc;

use kgraph_core::graph::Id;

/// Names repeat in a formula, so its text may double with each transform. These bound it.
const MOST_PARTS: usize = 50_000;
const MOST_LEVELS: usize = 200;

/// Why a formula cannot be made.
pub(crate) type Failure = String;

/// A constant, plus multiples of terms.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Formula {
    pub(crate) constant: i128,
    /// No term comes twice, and no factor is 0.
    pub(crate) terms: Vec<(i128, Rc<Term>)>,
}

#[derive(PartialEq, Eq)]
pub(crate) struct Term {
    /// How many names, numbers and operators its text has. Being first, it ends most comparisons.
    parts: usize,
    levels: usize,
    /// The most that it can be, if it is known to be at least 0. `i128::MAX` is no bound.
    most: Option<i128>,
    pub(crate) kind: TermKind,
}

#[derive(PartialEq, Eq)]
pub(crate) enum TermKind {
    Name(Name),
    Binary(Operator, Formula, Formula),
    /// A condition, the value if it holds, and the value if not.
    Choice([Formula; 3]),
}

/// Something that has no value until it is given one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Coordinate(Id),
    Argument(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Modulo,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
}

/// The bits of an integer type.
#[derive(Clone, Copy)]
pub(crate) struct Width {
    /// From 1 to 64.
    pub(crate) bits: u32,
    pub(crate) is_signed: bool,
}

impl Width {
    /// The values that the type has.
    pub(crate) fn range(self) -> RangeInclusive<i128> {
        let count = 1_i128 << self.bits;
        if self.is_signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

impl Operator {
    /// The most that a result can be, given the same of the operands. `None` may be negative.
    fn most(self, left: Option<i128>, right: Option<i128>) -> Option<i128> {
        match (self, left, right) {
            (Self::Less | Self::LessOrEqual | Self::Equal | Self::NotEqual, ..) => Some(1),
            (Self::And, ..) => left.into_iter().chain(right).min(),
            (Self::Or | Self::Xor, Some(0 | 1), Some(0 | 1)) => Some(1),
            (_, Some(_), Some(_)) => Some(i128::MAX),
            _ => None,
        }
    }

    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Modulo => left.checked_rem(right),
            Self::ShiftLeft => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
        }
    }
}

fn overflow() -> Failure {
    "a number is out of range".into()
}

impl From<i128> for Formula {
    fn from(constant: i128) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

impl From<Name> for Formula {
    fn from(name: Name) -> Self {
        Self::from_term(Rc::new(Term {
            parts: 1,
            levels: 1,
            most: Some(i128::MAX),
            kind: TermKind::Name(name),
        }))
    }
}

impl Formula {
    fn from_term(term: Rc<Term>) -> Self {
        Self { constant: 0, terms: vec![(1, term)] }
    }

    /// A term that cannot be simplified.
    fn opaque(kind: TermKind, most: Option<i128>) -> Result<Self, Failure> {
        let operands = kind.operands();
        let parts = 1 + operands.iter().map(|operand| operand.parts()).sum::<usize>();
        let terms = operands.iter().flat_map(|operand| &operand.terms);
        let levels = 1 + terms.map(|(_, term)| term.levels).max().unwrap_or(0);
        if parts > MOST_PARTS || levels > MOST_LEVELS {
            return Err(format!(
                "its formula has more than {MOST_PARTS} parts or {MOST_LEVELS} levels; give some of its names a value"
            ));
        }
        Ok(Self::from_term(Rc::new(Term { parts, levels, most, kind })))
    }

    fn parts(&self) -> usize {
        1 + self.terms.iter().map(|(_, term)| term.parts).sum::<usize>()
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The operands, if this is exactly `something OPERATOR constant`.
    fn as_binary(&self, wanted: Operator) -> Option<(&Self, i128)> {
        let (0, [(1, term)]) = (self.constant, &self.terms[..]) else { return None };
        term.as_binary(wanted)
    }

    /// The most that it can be, if it is known to be at least 0.
    fn most(&self) -> Option<i128> {
        let mut most = Some(self.constant).filter(|&constant| constant >= 0)?;
        for (factor, term) in &self.terms {
            if *factor <= 0 {
                return None;
            }
            most = most.saturating_add(term.most?.saturating_mul(*factor));
        }
        Some(most)
    }

    /// Whether it is known to be at least 0.
    pub(crate) fn is_natural(&self) -> bool {
        self.most().is_some()
    }

    /// 0 if this is 0, and else 1.
    pub(crate) fn truth(&self) -> Result<Self, Failure> {
        match self.most() {
            Some(0 | 1) => Ok(self.clone()),
            _ => self.binary(Operator::NotEqual, &0.into()),
        }
    }

    /// The value in a type of this width. It is cut only if it may be out of the type's range.
    pub(crate) fn wrapped(&self, width: Width) -> Result<Self, Failure> {
        let fits = match self.most() {
            Some(most) if most < i128::MAX => width.range().contains(&most),
            Some(_) => self.has_room_in(width),
            None => width.is_signed && self.has_room_in(width),
        };
        if fits { Ok(self.clone()) } else { self.cut_to(width) }
    }

    /// Whether a type leaves room for indices and sizes, beside the formula's own numbers.
    fn has_room_in(&self, width: Width) -> bool {
        let mut numbers = self.terms.iter().map(|(factor, _)| factor).chain([&self.constant]);
        width.bits >= 32 && numbers.all(|number| number.unsigned_abs() < 1 << (width.bits - 2))
    }

    /// The lowest bits, read as a number of this width.
    pub(crate) fn cut_to(&self, width: Width) -> Result<Self, Failure> {
        let least = Self::from(*width.range().start());
        let mask = Self::from((1 << width.bits) - 1);
        self.minus(&least)?.binary(Operator::And, &mask)?.plus(&least)
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self, Failure> {
        let mut sum = self.clone();
        sum.constant = sum.constant.checked_add(other.constant).ok_or_else(overflow)?;
        for (factor, term) in &other.terms {
            match sum.terms.iter_mut().find(|(_, own)| own == term) {
                Some((own, _)) => *own = own.checked_add(*factor).ok_or_else(overflow)?,
                None => sum.terms.push((*factor, term.clone())),
            }
        }
        sum.terms.retain(|(factor, _)| *factor != 0);
        if sum.parts() > MOST_PARTS {
            return Err(format!(
                "its formula has more than {MOST_PARTS} parts; give some of its names a value"
            ));
        }
        sum.rejoined()
    }

    pub(crate) fn minus(&self, other: &Self) -> Result<Self, Failure> {
        self.plus(&other.scaled(-1)?)
    }

    /// `k * (x / k) + x % k` is `x`: one transform has put together what another took apart.
    fn rejoined(mut self) -> Result<Self, Failure> {
        for (index, (factor, term)) in self.terms.iter().enumerate() {
            let Some((whole, size)) = term.as_binary(Operator::Modulo) else { continue };
            let quotient = whole.binary(Operator::Divide, &size.into())?;
            let (0, [(1, quotient)]) = (quotient.constant, &quotient.terms[..]) else { continue };
            let is_quotient = |(own, term): &(i128, Rc<Term>)| {
                Some(*own) == factor.checked_mul(size) && term == quotient
            };
            if let Some(other) = self.terms.iter().position(is_quotient) {
                let whole = whole.scaled(*factor)?;
                self.terms.remove(index.max(other));
                self.terms.remove(index.min(other));
                return self.plus(&whole);
            }
        }
        Ok(self)
    }

    fn scaled(&self, by: i128) -> Result<Self, Failure> {
        if by == 0 {
            return Ok(0.into());
        }
        let mut scaled = self.clone();
        for factor in
            scaled.terms.iter_mut().map(|(factor, _)| factor).chain([&mut scaled.constant])
        {
            *factor = factor.checked_mul(by).ok_or_else(overflow)?;
        }
        Ok(scaled)
    }

    pub(crate) fn times(&self, other: &Self) -> Result<Self, Failure> {
        self.binary(Operator::Multiply, other)
    }

    pub(crate) fn binary(&self, operator: Operator, right: &Self) -> Result<Self, Failure> {
        use Operator::{Divide, Modulo, Multiply, ShiftLeft, ShiftRight};
        let is_natural = self.is_natural();
        match (self.as_constant(), operator, right.as_constant()) {
            (_, Divide | Modulo, Some(0)) => Err("it divides by 0".into()),
            (Some(left), _, Some(right)) => {
                operator.apply(left, right).map(Self::from).ok_or_else(overflow)
            }
            (Some(left), Multiply, _) => right.scaled(left),
            (Some(0), Divide | Modulo | ShiftLeft | ShiftRight, _) => Ok(0.into()),
            (_, Multiply, Some(right)) => self.scaled(right),
            (_, Divide, Some(1)) => Ok(self.clone()),
            (_, Modulo, Some(1)) => Ok(0.into()),
            (_, ShiftLeft, Some(amount @ 0..64)) => self.scaled(1 << amount),
            (_, ShiftRight, Some(amount @ 0..64)) if is_natural => {
                self.binary(Divide, &(1 << amount).into())
            }
            (_, Divide, Some(size @ 1..)) if is_natural => self.quotient(size),
            (_, Modulo, Some(size @ 1..)) if is_natural => self.remainder(size),
            _ => {
                let most = operator.most(self.most(), right.most());
                Self::opaque(TermKind::Binary(operator, self.clone(), right.clone()), most)
            }
        }
    }

    /// The part that is a multiple of `size`, divided by it, and the rest.
    fn split(&self, size: i128) -> (Self, Self) {
        let mut multiples = Self::from(self.constant / size);
        let mut rest = Self::from(self.constant % size);
        for (factor, term) in &self.terms {
            if factor % size == 0 {
                multiples.terms.push((factor / size, term.clone()));
            } else {
                rest.terms.push((*factor, term.clone()));
            }
        }
        (multiples, rest)
    }

    /// For a formula that is at least 0, and a positive size.
    fn quotient(&self, size: i128) -> Result<Self, Failure> {
        let (multiples, rest) = self.split(size);
        let most = rest.most().unwrap_or(i128::MAX);
        if most < size {
            return Ok(multiples);
        }
        let (dividend, divisor) = match rest.as_binary(Operator::Divide) {
            Some((inner, by @ 1..)) if let Some(product) = by.checked_mul(size) => {
                (inner.clone(), product)
            }
            _ => (rest, size),
        };
        let most = if most == i128::MAX { most } else { most / size };
        let quotient =
            Self::opaque(TermKind::Binary(Operator::Divide, dividend, divisor.into()), Some(most))?;
        multiples.plus(&quotient)
    }

    /// For a formula that is at least 0, and a positive size.
    fn remainder(&self, size: i128) -> Result<Self, Failure> {
        let (_, rest) = self.split(size);
        if rest.most().is_some_and(|most| most < size) {
            return Ok(rest);
        }
        match rest.as_binary(Operator::Modulo) {
            Some((inner, by)) if by % size == 0 => inner.remainder(size),
            _ => {
                Self::opaque(TermKind::Binary(Operator::Modulo, rest, size.into()), Some(size - 1))
            }
        }
    }

    /// `then` if this is not 0, and `otherwise` if it is. A constant needs only one of them.
    pub(crate) fn choice(
        &self,
        then: Result<Self, Failure>,
        otherwise: Result<Self, Failure>,
    ) -> Result<Self, Failure> {
        match self.as_constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None if then == otherwise => then,
            None => {
                let choice = [self.clone(), then?, otherwise?];
                let most =
                    choice[1].most().zip(choice[2].most()).map(|(one, other)| one.max(other));
                Self::opaque(TermKind::Choice(choice), most)
            }
        }
    }

    /// Calls `visit` with each name, in the order of the text, and with any repeats.
    pub(crate) fn each_name(&self, visit: &mut impl FnMut(&Name)) {
        for (_, term) in &self.terms {
            if let TermKind::Name(name) = &term.kind {
                visit(name);
            }
            for operand in term.kind.operands() {
                operand.each_name(visit);
            }
        }
    }
}

impl Term {
    fn as_binary(&self, wanted: Operator) -> Option<(&Formula, i128)> {
        match &self.kind {
            TermKind::Binary(operator, left, right) if *operator == wanted => {
                Some((left, right.as_constant()?))
            }
            _ => None,
        }
    }
}

impl TermKind {
    fn operands(&self) -> Vec<&Formula> {
        match self {
            Self::Name(_) => Vec::new(),
            Self::Binary(_, left, right) => vec![left, right],
            Self::Choice(operands) => operands.iter().collect(),
        }
    }
}
