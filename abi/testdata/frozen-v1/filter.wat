;; A whole plugin with no kit. It hides the lines that `sh -x` adds, which start with "+ ".
;; filter.wasm is this file as wat2wasm built it, and must never be rebuilt: it
;; stands for the modules that people already have.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))

  ;; 0: an iovec. 8: a count of bytes. 16: the reply's head. 1024 onwards: the request.
  (memory (export "memory") 1)
  (data (i32.const 16) "wtk 1\nhidden 9\n000000000\nkind 11\ntrace lines\nbody 000000000\n")
  (global $head i32 (i32.const 16))
  (global $hidden_end i32 (i32.const 40)) ;; where each of the head's two numbers ends
  (global $length_end i32 (i32.const 75))
  (global $request i32 (i32.const 1024))

  (func $point (param $at i32) (param $size i32)
    (i32.store (i32.const 0) (local.get $at))
    (i32.store (i32.const 4) (local.get $size)))

  (func $read_request (local $end i32)
    (local.set $end (global.get $request))
    (loop $more
      (drop (memory.grow (i32.const 1)))
      (call $point (local.get $end) (i32.const 65536))
      (if (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)) (then unreachable))
      (local.set $end (i32.add (local.get $end) (i32.load (i32.const 8))))
      (br_if $more (i32.load (i32.const 8)))))

  (func $write (param $from i32) (param $to i32)
    (loop $more
      (call $point (local.get $from) (i32.sub (local.get $to) (local.get $from)))
      (if (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)) (then unreachable))
      (local.set $from (i32.add (local.get $from) (i32.load (i32.const 8))))
      (br_if $more (i32.lt_u (local.get $from) (local.get $to)))))

  ;; Gives the address after the next such byte.
  (func $past (param $at i32) (param $byte i32) (result i32)
    (loop $more
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $more (i32.ne (i32.load8_u (i32.sub (local.get $at) (i32.const 1))) (local.get $byte))))
    (local.get $at))

  ;; Reads the digits before a newline.
  (func $number (param $at i32) (result i32) (local $n i32)
    (loop $more
      (local.set $n (i32.add (i32.mul (local.get $n) (i32.const 10)) (i32.sub (i32.load8_u (local.get $at)) (i32.const 48))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $more (i32.ne (i32.load8_u (local.get $at)) (i32.const 10))))
    (local.get $n))

  ;; Writes n over the zeros that end at $end.
  (func $fill_in (param $end i32) (param $n i32)
    (loop $more
      (local.set $end (i32.sub (local.get $end) (i32.const 1)))
      (i32.store8 (local.get $end) (i32.add (i32.rem_u (local.get $n) (i32.const 10)) (i32.const 48)))
      (br_if $more (local.tee $n (i32.div_u (local.get $n) (i32.const 10))))))

  ;; Skips every field before the body, and gives where that starts and ends.
  (func $find_body (result i32 i32) (local $field i32) (local $value i32) (local $end i32)
    (local.set $end (i32.add (global.get $request) (i32.const 5))) ;; the newline of "wtk 1"
    (loop $more
      (local.set $field (i32.add (local.get $end) (i32.const 1)))
      (local.set $value (call $past (local.get $field) (i32.const 10)))
      (local.set $end (i32.add (local.get $value) (call $number (call $past (local.get $field) (i32.const 32)))))
      (br_if $more (i64.ne (i64.and (i64.load (local.get $field)) (i64.const 0xffffffffff)) (i64.const 0x2079646f62)))) ;; "body "
    (local.get $value) (local.get $end))

  (func (export "_start")
    (local $body i32) (local $end i32) (local $line i32) (local $next i32) (local $kept i32) (local $hidden i32)
    (call $read_request)
    (call $find_body) (local.set $end) (local.set $body)

    ;; Move each kept line up to the one before it. The frame's own newline stops the search in a last line.
    (local.set $line (local.tee $kept (local.get $body)))
    (block $done (loop $more
      (br_if $done (i32.ge_u (local.get $line) (local.get $end)))
      (local.set $next (call $past (local.get $line) (i32.const 10)))
      (if (i32.gt_u (local.get $next) (local.get $end)) (then (local.set $next (local.get $end))))
      (if (i32.eq (i32.load16_u (local.get $line)) (i32.const 0x202b)) ;; "+ "
        (then (local.set $hidden (i32.add (local.get $hidden) (i32.const 1))))
        (else
          (memory.copy (local.get $kept) (local.get $line) (i32.sub (local.get $next) (local.get $line)))
          (local.set $kept (i32.add (local.get $kept) (i32.sub (local.get $next) (local.get $line))))))
      (local.set $line (local.get $next))
      (br $more)))

    (call $fill_in (global.get $hidden_end) (local.get $hidden))
    (call $fill_in (global.get $length_end) (i32.sub (local.get $kept) (local.get $body)))
    (call $write (global.get $head) (i32.add (global.get $length_end) (i32.const 1)))
    (i32.store8 (local.get $kept) (i32.const 10))
    (call $write (local.get $body) (i32.add (local.get $kept) (i32.const 1)))))
