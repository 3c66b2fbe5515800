//! Makes a call such as `f(p.x)`, where `f` has an `out` parameter, safe to compile.
//!
//! naga's GLSL reader passes a pointer into the vector, and its SPIR-V writer panics on that. Here such an argument
//! is copied into a variable of its own and back, which is also what GLSL specifies.

use naga::{
    Arena, Block, Expression, Handle, LocalVariable, Module, Range, Statement, Type, TypeInner,
};

struct Caller<'a> {
    /// For each function's parameters: the type pointed to, if it is a pointer.
    pointees: &'a [Vec<Option<Handle<Type>>>],
    expressions: &'a mut Arena<Expression>,
    variables: &'a mut Arena<LocalVariable>,
}

pub fn pass_through_variables(module: &mut Module) {
    let pointee = |parameter: &naga::FunctionArgument| match module.types[parameter.ty].inner {
        TypeInner::Pointer { base, .. } => Some(base),
        _ => None,
    };
    let pointees: Vec<Vec<_>> = module
        .functions
        .iter()
        .map(|(_, function)| function.arguments.iter().map(pointee).collect())
        .collect();
    for (_, function) in module.functions.iter_mut() {
        Caller {
            pointees: &pointees,
            expressions: &mut function.expressions,
            variables: &mut function.local_variables,
        }
        .mend(&mut function.body);
    }
}

impl Caller<'_> {
    fn mend(&mut self, block: &mut Block) {
        for (mut statement, span) in std::mem::take(block).span_into_iter() {
            let mut copies_back = Block::new();
            match &mut statement {
                Statement::Block(inner) => self.mend(inner),
                Statement::If {
                    accept: first,
                    reject: second,
                    ..
                }
                | Statement::Loop {
                    body: first,
                    continuing: second,
                    ..
                } => {
                    self.mend(first);
                    self.mend(second);
                }
                Statement::Switch { cases, .. } => {
                    cases.iter_mut().for_each(|case| self.mend(&mut case.body))
                }
                Statement::Call {
                    function,
                    arguments,
                    ..
                } => {
                    for (argument, pointee) in
                        arguments.iter_mut().zip(&self.pointees[function.index()])
                    {
                        let is_part = matches!(
                            self.expressions[*argument],
                            Expression::Access { .. } | Expression::AccessIndex { .. }
                        );
                        if let Some(ty) = pointee.filter(|_| is_part) {
                            let variable = self.variables.append(
                                LocalVariable {
                                    name: None,
                                    ty,
                                    init: None,
                                },
                                span,
                            );
                            let whole = self
                                .expressions
                                .append(Expression::LocalVariable(variable), span);
                            let part = std::mem::replace(argument, whole);
                            self.copy(block, part, whole, span);
                            self.copy(&mut copies_back, whole, part, span);
                        }
                    }
                }
                _ => {}
            }
            block.push(statement, span);
            block.extend_block(copies_back);
        }
    }

    fn copy(
        &mut self,
        block: &mut Block,
        from: Handle<Expression>,
        to: Handle<Expression>,
        span: naga::Span,
    ) {
        let value = self
            .expressions
            .append(Expression::Load { pointer: from }, span);
        block.push(Statement::Emit(Range::new_from_bounds(value, value)), span);
        block.push(Statement::Store { pointer: to, value }, span);
    }
}
