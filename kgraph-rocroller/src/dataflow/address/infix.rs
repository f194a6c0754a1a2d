//! A formula as text, with C's operators and their ranks.

use crate::expression::formula::{Formula, Name, Operator, Term, TermKind};

const LONG_LINE: usize = 100;

/// Gives the text of a name.
pub(super) type Names<'a> = &'a dyn Fn(&Name) -> String;

pub(super) fn text(formula: &Formula, names: Names<'_>) -> String {
    let mut text = String::new();
    let is_alone = formula.constant == 0 && formula.terms.len() == 1;
    for (factor, term) in &formula.terms {
        text += sign(&text, *factor);
        text += &match factor.unsigned_abs() {
            1 if *factor == 1 && (is_alone || is_product(term)) => term_text(term, names),
            1 => tight(term, names),
            size if matches!(term.kind, TermKind::Binary(Operator::Multiply, ..)) => {
                format!("{size} * {}", term_text(term, names))
            }
            size => format!("{size} * {}", tight(term, names)),
        };
    }
    if formula.constant != 0 || text.is_empty() {
        text += sign(&text, formula.constant);
        text += &formula.constant.unsigned_abs().to_string();
    }
    text
}

/// What comes before a summand, given the text so far.
fn sign(before: &str, summand: i128) -> &'static str {
    match (before.is_empty(), summand < 0) {
        (true, false) => "",
        (true, true) => "-",
        (false, false) => " + ",
        (false, true) => " - ",
    }
}

/// Whether it needs no parentheses in a sum.
fn is_product(term: &Term) -> bool {
    matches!(
        term.kind,
        TermKind::Binary(Operator::Multiply | Operator::Divide | Operator::Modulo, ..)
    )
}

fn term_text(term: &Term, names: Names<'_>) -> String {
    match &term.kind {
        TermKind::Name(name) => names(name),
        TermKind::Binary(operator, left, right) => {
            format!("{} {} {}", operand(left, names), symbol(*operator), operand(right, names))
        }
        TermKind::Choice([condition, then, otherwise]) => {
            format!(
                "{} ? {} : {}",
                operand(condition, names),
                operand(then, names),
                operand(otherwise, names)
            )
        }
    }
}

/// A term, in parentheses unless it is a name.
fn tight(term: &Term, names: Names<'_>) -> String {
    match &term.kind {
        TermKind::Name(name) => names(name),
        _ => format!("({})", term_text(term, names)),
    }
}

/// A formula, in parentheses unless it is a name or a number from 0 up.
fn operand(formula: &Formula, names: Names<'_>) -> String {
    match (formula.constant, &formula.terms[..]) {
        (0.., []) => text(formula, names),
        (0, [(1, term)]) => tight(term, names),
        _ => format!("({})", text(formula, names)),
    }
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Modulo => "%",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::And => "&",
        Operator::Or => "|",
        Operator::Xor => "^",
        Operator::Less => "<",
        Operator::LessOrEqual => "<=",
        Operator::Equal => "==",
        Operator::NotEqual => "!=",
    }
}

/// A formula's text in lines: a long one has a line for each summand.
pub(super) fn lines(text: &str) -> Vec<&str> {
    if text.len() <= LONG_LINE {
        return vec![text];
    }
    let mut lines = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (offset, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '+' | '-' if depth == 0 && offset > 0 => {
                lines.push(text[start..offset].trim_end());
                start = offset;
            }
            _ => {}
        }
    }
    lines.push(&text[start..]);
    lines
}
