//! Splits the input into *frames*, each the text of one board or an error, and finds where to go on after a bad one. A
//! file may mix formats, and have titles, Markdown code fences and a judge's outputs between its boards.
//!
//! Each line is judged by what it [opens](super::opening), and lines that open nothing are gathered as a [`Preamble`].
//! Input is `live` if its writer may wait for each answer before it sends more.

use std::io::Read;
use std::ops::Range;

use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::opening::{self, Header, Opening};
use super::preamble::{self, Preamble};
use super::rows::{self, Rows};
use super::{Advice, Format, battlesnake, holedox, lookalikes, object};

/// One board's share of the text.
pub(super) enum Frame {
    Drawing(Rows),
    Holedox(Range<usize>),
    Json(Range<usize>),
    Bad(ParseError),
}

/// What the text so far says about the text to come.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    phase: Phase,
    previous: Option<Kind>,
    fence: Fence,
    frames: u64,
    /// Whether any board or fence has had a title, as the samples on a judge's page have.
    has_titles: bool,
    /// Whether the last frame was a line that is no board. More such lines are part of the same error.
    is_in_bad_run: bool,
    /// Whether any frame has been `holedox` numbers.
    has_holedox: bool,
    /// Where the last frame opened.
    opened_at: usize,
}

impl Context {
    /// The context after a [lookalike](super::lookalikes). Its end is known, so there are no remains to pass over.
    pub(super) fn after_lookalike(self) -> Self {
        Self { phase: Phase::Seeking, previous: None, is_in_bad_run: false, ..self }
    }
}

/// Where to go on after a bad frame that ends at `end`. Line ends do not matter to `holedox`, so a board that lacks
/// numbers takes those of the next. Reading then goes back to the line on which that next board seems to start.
pub(super) fn after_bad(lines: &mut Lines<impl Read>, end: usize, context: Context) -> (usize, Context) {
    let next = context.has_holedox.then(|| holedox::size_within(lines, context.opened_at.min(end)..end)).flatten();
    next.map_or((end, context), |next| {
        (next, Context { phase: Phase::Seeking, previous: Some(Kind::Holedox), ..context })
    })
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Seeking,
    InArray,
    /// Passing over the remains of a board that was abandoned, or over a log's own lines.
    Recovering,
    Finished,
}

/// A group of formats whose boards start and end in the same way.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Drawing,
    Holedox,
    Json,
}

/// Whether the cursor is before any Markdown code fence, inside one, or after one.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fence {
    #[default]
    NoneYet,
    Open,
    Closed,
}

/// A frame, or `None` after text that held none.
type Step = Result<Option<Frame>, Halt>;

/// The next frame, its end, and the context there. `None` at the end of the input, or if it must not wait for more.
pub(super) fn next(
    lines: &mut Lines<impl Read>,
    context: Context,
    format: Option<Format>,
    live: bool,
) -> Option<(Frame, usize, Context)> {
    let context = Context { opened_at: lines.start(), ..context };
    let mut framer = Framer { cursor: lines.start(), lines, context, format, live };
    let frame = loop {
        let step = match framer.context.phase {
            Phase::Seeking => framer.seek(),
            Phase::InArray => framer.array_item(),
            Phase::Recovering => framer.recover(),
            Phase::Finished => return None,
        };
        match step {
            Ok(None) => {}
            Ok(Some(frame)) => break frame,
            Err(Halt::NotReady) => return None,
            Err(Halt::Abandoned(error, resume)) => {
                (framer.context.phase, framer.cursor) = (Phase::Recovering, resume);
                break Frame::Bad(error);
            }
            Err(Halt::Fatal(error)) => {
                framer.context.phase = Phase::Finished;
                break Frame::Bad(error);
            }
        }
    };
    framer.context.frames += 1;
    Some((frame, framer.cursor, framer.context))
}

/// The search for one frame. `cursor` is the offset in the text that it has come to.
struct Framer<'a, R> {
    lines: &'a mut Lines<R>,
    cursor: usize,
    context: Context,
    format: Option<Format>,
    live: bool,
}

impl<R: Read> Framer<'_, R> {
    /// Gathers lines that open nothing, until one opens something and so shows what they were.
    fn seek(&mut self) -> Step {
        let mut preamble = Preamble::default();
        // Numbers before this offset have been found not to be a holedox board.
        let mut tried_until = self.cursor;
        loop {
            let (start, opening) = opening::next(self.lines, self.cursor)?;
            let opening = self.with_split_header(start, opening)?;
            (self.cursor, self.context.opened_at) = (start, start);
            let is_in_bad_run = std::mem::take(&mut self.context.is_in_bad_run);
            self.context.has_titles |= preamble.has_title();
            let is_output = self.context.frames > 0 && self.context.has_titles && preamble.is_output();
            if let Some(board) =
                preamble.board_before(opening, self.context.fence == Fence::Open).filter(|_| !is_output)
            {
                return Ok(Some(self.drawing_without_header(board)));
            }
            match opening {
                Opening::End => return Ok(self.end()),
                Opening::Fence => return self.fence(),
                Opening::Object => return self.object(),
                Opening::Array => return Ok(self.pass_bracket(Phase::InArray)),
                Opening::MovingAi => {
                    let error = ParseError::new(start, "this is a Moving AI map, which has no snake");
                    return Err(Halt::Fatal(error.advise(Advice::UseAsMap)));
                }
                Opening::HeaderOrRow => {
                    let error = ParseError::new(start, "these two numbers could be a header, or two segments of a row");
                    return self.abandon_line(error.help("put a header of rows and columns on a line of its own"));
                }
                Opening::Header(_) | Opening::Other => {}
            }
            if let Some(request) = self.logged_request(start, opening)? {
                return self.after_log_prefix(request, &preamble);
            }
            if start >= tried_until && self.may_be_holedox(opening, &preamble)? {
                match holedox::find_end(self.lines, start) {
                    Err(Halt::Abandoned(_, stop)) if self.is_other_than_holedox(stop)? => tried_until = stop,
                    end => return self.holedox(end),
                }
            }
            if let Opening::Header(header) = opening
                && self.allows(Kind::Drawing)
                && !preamble.takes_as_row(header)
            {
                return self.drawing(header, &preamble);
            }
            self.cursor = self.lines.line_end(start)?;
            if self.follows(Kind::Json) && self.context.fence == Fence::NoneYet {
                // JSON Lines have no titles, and a live reader cannot wait to see where the run ends.
                self.context.is_in_bad_run = true;
                return Ok((!is_in_bad_run).then(|| self.wrong_format(start)));
            }
            preamble.push(start, &self.lines.text()[start..self.cursor]);
        }
    }

    fn with_split_header(&mut self, start: usize, opening: Opening) -> Result<Opening, Halt> {
        let may_be = matches!(opening, Opening::Other) && self.allows(Kind::Drawing) && !self.follows(Kind::Json);
        Ok(if may_be { opening::split_header(self.lines, start)?.map_or(opening, Opening::Header) } else { opening })
    }

    /// Passes over one line of a bad board, unless it clearly starts something new.
    fn recover(&mut self) -> Step {
        let (start, opening) = opening::next(self.lines, self.cursor)?;
        let is_new = match opening {
            _ if self.logged_request(start, opening)?.is_some() => true,
            Opening::Array => false,
            Opening::Header(header) if self.allows(Kind::Drawing) && !self.follows(Kind::Json) => {
                rows::come_after(self.lines, header, self.follows(Kind::Drawing))?
            }
            Opening::Header(_) | Opening::Other => self.context.has_holedox && holedox::is_size(self.lines, start)?,
            _ => true,
        };
        if is_new {
            self.context.phase = Phase::Seeking;
        } else {
            self.cursor = self.lines.line_end(start)?;
        }
        Ok(None)
    }

    fn array_item(&mut self) -> Step {
        self.context.previous = Some(Kind::Json);
        let before = self.cursor;
        let (start, first) = self.lines.skip_space(before)?;
        self.cursor = start;
        let not_an_object = || ParseError::new(start, "each item of an array of boards must be an object");
        match first {
            Some('{') => self.object(),
            Some(']') => Ok(self.pass_bracket(Phase::Seeking)),
            Some(first) if first.is_ascii_alphanumeric() => {
                self.cursor = object::find_end_of_scalar(self.lines, start)?;
                Ok(Some(Frame::Bad(not_an_object())))
            }
            Some(_) => Err(Halt::Abandoned(not_an_object(), start)),
            None => Err(Halt::Abandoned(ParseError::new(before, "the array of boards has no closing `]`"), start)),
        }
    }

    fn pass_bracket(&mut self, phase: Phase) -> Option<Frame> {
        (self.context.phase, self.cursor) = (phase, self.lines.after_char(self.cursor));
        None
    }

    fn end(&mut self) -> Option<Frame> {
        self.context.phase = Phase::Finished;
        let is_empty = self.context.frames == 0;
        is_empty.then(|| Frame::Bad(ParseError::new(self.lines.start(), "there is no board here")))
    }

    fn fence(&mut self) -> Step {
        let start = self.cursor;
        self.cursor = self.lines.line_end(start)?;
        if preamble::may_hold_board(&self.lines.text()[start..self.cursor]) {
            return Ok(Some(Frame::Bad(ParseError::new(start, "a code fence needs a line of its own"))));
        }
        self.context.fence = if self.context.fence == Fence::Open { Fence::Closed } else { Fence::Open };
        Ok(None)
    }

    fn object(&mut self) -> Step {
        let start = self.cursor;
        self.context.previous = Some(Kind::Json);
        self.cursor = object::find_end(self.lines, start)?;
        if !self.allows(Kind::Json) {
            return Ok(Some(self.wrong_format(start)));
        }
        let is_board = !battlesnake::is_log_note(&self.lines.text()[start..self.cursor]);
        Ok(is_board.then_some(Frame::Json(start..self.cursor)))
    }

    /// Where a request starts on a line that opens nothing else.
    fn logged_request(&mut self, start: usize, opening: Opening) -> Result<Option<usize>, Halt> {
        let may_be_log = matches!(opening, Opening::Other) && self.allows(Kind::Json);
        if may_be_log { battlesnake::after_prefix(self.lines, start) } else { Ok(None) }
    }

    /// The lines round a request in a log are the log's own, unless they hold a board.
    fn after_log_prefix(&mut self, request: usize, preamble: &Preamble) -> Step {
        if let Some(board) = preamble.drawn_board() {
            return Ok(Some(self.drawing_without_header(board)));
        }
        (self.cursor, self.context.phase) = (request, Phase::Recovering);
        self.object()
    }

    /// Whether to try the text at the cursor as `holedox` numbers, and not as a header, a title or a row of digits.
    fn may_be_holedox(&mut self, opening: Opening, preamble: &Preamble) -> Result<bool, Halt> {
        let starts_with_digit = matches!(self.lines.skip_space(self.cursor)?, (_, Some('0'..='9')));
        if !starts_with_digit || self.format.is_some() {
            return Ok(starts_with_digit && self.allows(Kind::Holedox));
        }
        let is_header = matches!(opening, Opening::Header(header) if !header.inline);
        let is_title = self.follows(Kind::Drawing) && self.lines.count_words(self.cursor, 3)? < 3;
        Ok(!is_header && !is_title && !preamble.is_as_wide_as(self.lines, self.cursor)?)
    }

    /// Whether numbers that broke off at `stop` were never `holedox`, but the start of a drawn board or a title.
    fn is_other_than_holedox(&mut self, stop: usize) -> Result<bool, Halt> {
        let may_be_title = !self.follows(Kind::Holedox);
        Ok(self.format.is_none() && holedox::is_false_start(self.lines, self.cursor..stop, may_be_title)?)
    }

    fn holedox(&mut self, end: Result<usize, Halt>) -> Step {
        let start = self.cursor;
        (self.context.previous, self.context.has_holedox) = (Some(Kind::Holedox), true);
        self.cursor = match end {
            // With not one word taken, recovery would stop here again.
            Err(Halt::Abandoned(error, stop)) if stop == start => return self.abandon_line(error),
            end => end?,
        };
        if holedox::is_end_mark(&self.lines.text()[start..self.cursor]) {
            self.context.previous = None;
            return Ok(None);
        } else if holedox::runs_into_next(self.lines, start..self.cursor) {
            return Ok(Some(Frame::Bad(ParseError::new(start, "this board lacks numbers, and runs into the next"))));
        }
        // A matrix with walls all round starts as a valid board of one cell does.
        if self.format.is_none() && self.lines.text()[start..self.cursor].contains('\n') {
            let end = self.lines.line_end(self.cursor)?;
            let mut lines = self.lines.text()[start..end].lines();
            if lines.next().zip(lines.next()).and_then(|(line, next)| lookalikes::matrix_columns(line, next)).is_some()
            {
                return Ok(Some(Frame::Bad(lookalikes::matrix_error(start))));
            }
        }
        Ok(Some(Frame::Holedox(start..self.cursor)))
    }

    fn drawing(&mut self, header: Header, preamble: &Preamble) -> Step {
        if self.follows(Kind::Holedox) && !rows::come_after(self.lines, header, false)? {
            let error = ParseError::new(header.start, "these numbers are left over from the holedox board before");
            return self.abandon_line(error.help("check its number of stones"));
        } else if let Some(board) = preamble.board() {
            return Ok(Some(Frame::Bad(preamble::needs_header(self.lines.text(), board, self.context.frames))));
        }
        self.context.previous = Some(Kind::Drawing);
        let (rows, end) = rows::after_header(self.lines, header, self.live)?;
        self.cursor = end;
        Ok(Some(Frame::Drawing(rows)))
    }

    /// Frames the lines from `start` to the cursor as rows. Only the first board, or one in a fence, may lack a header.
    fn drawing_without_header(&self, start: usize) -> Frame {
        if !self.allows(Kind::Drawing) {
            self.wrong_format(start)
        } else if self.context.frames > 0 && self.context.fence != Fence::Open {
            Frame::Bad(preamble::needs_header(self.lines.text(), start, self.context.frames))
        } else {
            rows::without_header(self.lines, start..self.cursor).map_or_else(Frame::Bad, Frame::Drawing)
        }
    }

    fn abandon_line(&mut self, error: ParseError) -> Step {
        Err(Halt::Abandoned(error, self.lines.line_end(self.cursor)?))
    }

    fn wrong_format(&self, start: usize) -> Frame {
        let format = self.format.unwrap_or(Format::Json);
        let error = ParseError::new(start, format!("this is not a board in the {format} format"));
        Frame::Bad(error.advise(self.format.map(|_| Advice::DetectFormat)))
    }

    fn follows(&self, kind: Kind) -> bool {
        self.context.previous == Some(kind)
    }

    fn allows(&self, kind: Kind) -> bool {
        self.format.is_none_or(|format| match format {
            Format::Grid | Format::Kattis => kind == Kind::Drawing,
            Format::Holedox => kind == Kind::Holedox,
            Format::Json | Format::Battlesnake => kind == Kind::Json,
        })
    }
}
