//! Makes a call such as `f(p.x)`, where `f` has an `out` parameter, safe to compile.
//!
//! naga's GLSL reader passes a pointer into the vector, and its SPIR-V writer panics on that. Here
//! such an argument is copied into a variable of its own and back, as GLSL specifies.

use naga::{
    Arena, Block, Expression, Handle, LocalVariable, Module, Range, Span, Statement, Type,
    TypeInner,
};

use super::ir::inner_blocks_mut;

/// For each parameter of a function, its type if it is an `out` or `inout` one.
type OutTypes = Vec<Option<Handle<Type>>>;

pub fn pass_through_variables(module: &mut Module) {
    let mut out_types = Vec::new();
    for (_, function) in module.functions.iter() {
        let mut types = OutTypes::new();
        for parameter in &function.arguments {
            types.push(match module.types[parameter.ty].inner {
                TypeInner::Pointer { base, .. } => Some(base),
                _ => None,
            });
        }
        out_types.push(types);
    }
    for (_, function) in module.functions.iter_mut() {
        let mut caller = Caller {
            out_types: &out_types,
            expressions: &mut function.expressions,
            variables: &mut function.local_variables,
        };
        caller.rewrite_calls(&mut function.body);
    }
}

struct Caller<'a> {
    /// There is one entry for each function of the module.
    out_types: &'a [OutTypes],
    expressions: &'a mut Arena<Expression>,
    variables: &'a mut Arena<LocalVariable>,
}

impl Caller<'_> {
    fn rewrite_calls(&mut self, block: &mut Block) {
        for (mut statement, span) in std::mem::take(block).span_into_iter() {
            for inner in inner_blocks_mut(&mut statement) {
                self.rewrite_calls(inner);
            }
            let mut copies_back = Block::new();
            if let Statement::Call {
                function,
                arguments,
                ..
            } = &mut statement
            {
                let out_types = &self.out_types[function.index()];
                for (argument, out_type) in arguments.iter_mut().zip(out_types) {
                    if let Some(out_type) = *out_type
                        && self.is_part_of_a_variable(*argument)
                    {
                        let variable = self.new_variable(out_type, span);
                        self.copy(block, *argument, variable, span);
                        self.copy(&mut copies_back, variable, *argument, span);
                        *argument = variable;
                    }
                }
            }
            block.push(statement, span);
            block.extend_block(copies_back);
        }
    }

    fn is_part_of_a_variable(&self, pointer: Handle<Expression>) -> bool {
        matches!(
            self.expressions[pointer],
            Expression::Access { .. } | Expression::AccessIndex { .. }
        )
    }

    /// Returns a pointer to the variable.
    fn new_variable(&mut self, ty: Handle<Type>, span: Span) -> Handle<Expression> {
        let variable = LocalVariable {
            name: None,
            ty,
            init: None,
        };
        let variable = self.variables.append(variable, span);
        self.expressions
            .append(Expression::LocalVariable(variable), span)
    }

    fn copy(
        &mut self,
        block: &mut Block,
        from: Handle<Expression>,
        to: Handle<Expression>,
        span: Span,
    ) {
        let value = self
            .expressions
            .append(Expression::Load { pointer: from }, span);
        block.push(Statement::Emit(Range::new_from_bounds(value, value)), span);
        block.push(Statement::Store { pointer: to, value }, span);
    }
}
