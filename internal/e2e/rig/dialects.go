//go:build e2e

package rig

import "strings"

// A dialect is one API's way to carry tool results and to stream a reply. A nil call ends the turn.
type dialect struct {
	suffix  string
	results func(body Map) []Result
	events  func(call *Call, id string, model any) []Map
	end     string
}

var dialects = []dialect{
	{"/messages", anthropicResults, anthropicEvents, ""},
	{"/responses", responsesResults, responsesEvents, ""},
	{"/chat/completions", chatResults, chatEvents, "data: [DONE]\n\n"},
	{":streamGenerateContent", geminiResults, geminiEvents, ""},
}

func list(value any) (objects []Map) {
	items, _ := value.([]any)
	for _, item := range items {
		if object, ok := item.(Map); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

// textOf reads content that is a string or a list of text parts.
func textOf(content any) string {
	text, _ := content.(string)
	for _, part := range list(content) {
		text += textOf(part["text"])
	}
	return text
}

func anthropicResults(body Map) (results []Result) {
	for _, message := range list(body["messages"]) {
		for _, block := range list(message["content"]) {
			if block["type"] == "tool_result" {
				results = append(results, Result{textOf(block["content"]), block["is_error"] == true})
			}
		}
	}
	return results
}

func anthropicEvents(call *Call, id string, model any) []Map {
	block, delta, stop := Map{"type": "text", "text": ""}, Map{"type": "text_delta", "text": "done"}, "end_turn"
	if call != nil {
		block = Map{"type": "tool_use", "id": "toolu_" + id, "name": call.Tool, "input": Map{}}
		delta, stop = Map{"type": "input_json_delta", "partial_json": asJSON(call.Args)}, "tool_use"
	}
	usage := Map{"input_tokens": 10, "output_tokens": 1}
	return []Map{
		{"type": "message_start", "message": Map{"id": "msg_" + id, "type": "message", "role": "assistant", "model": model, "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "usage": usage, "delta": Map{"stop_reason": stop}},
		{"type": "message_stop"},
	}
}

func responsesResults(body Map) (results []Result) {
	for _, item := range list(body["input"]) {
		if strings.HasSuffix(textOf(item["type"]), "_call_output") {
			results = append(results, Result{Text: textOf(item["output"])})
		}
	}
	return results
}

func responsesEvents(call *Call, id string, _ any) []Map {
	item := Map{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []Map{{"type": "output_text", "text": "done"}}}
	if call != nil {
		item = Map{"type": "function_call", "call_id": id, "name": call.Tool, "arguments": asJSON(call.Args)}
	}
	return []Map{
		{"type": "response.created", "response": Map{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": Map{"id": id, "usage": Map{"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}}},
	}
}

func chatResults(body Map) (results []Result) {
	for _, message := range list(body["messages"]) {
		if message["role"] == "tool" {
			results = append(results, Result{Text: textOf(message["content"])})
		}
	}
	return results
}

func chatEvents(call *Call, id string, model any) []Map {
	delta, finish := Map{"role": "assistant", "content": "done"}, "stop"
	prompt := 10
	if call != nil {
		prompt = max(prompt, call.PromptTokens)
		function := Map{"name": call.Tool, "arguments": asJSON(call.Args)}
		delta, finish = Map{"role": "assistant", "tool_calls": []Map{{"index": 0, "id": id, "type": "function", "function": function}}}, "tool_calls"
	}
	chunk := func(delta Map, finish any) Map {
		return Map{
			"id": id, "object": "chat.completion.chunk", "created": 1, "model": model,
			"choices": []Map{{"index": 0, "delta": delta, "finish_reason": finish}},
			"usage":   Map{"prompt_tokens": prompt, "completion_tokens": 1, "total_tokens": prompt + 1},
		}
	}
	return []Map{chunk(delta, nil), chunk(Map{}, finish)}
}

func geminiResults(body Map) (results []Result) {
	for _, content := range list(body["contents"]) {
		for _, part := range list(content["parts"]) {
			if reply, ok := part["functionResponse"].(Map); ok {
				response, _ := reply["response"].(Map)
				results = append(results, Result{textOf(response["output"]) + textOf(response["error"]), response["error"] != nil})
			}
		}
	}
	return results
}

func geminiEvents(call *Call, _ string, _ any) []Map {
	part := Map{"text": "done"}
	if call != nil {
		part = Map{"functionCall": Map{"name": call.Tool, "args": call.Args}}
	}
	return []Map{{
		"candidates":    []Map{{"content": Map{"role": "model", "parts": []Map{part}}, "finishReason": "STOP"}},
		"usageMetadata": Map{"promptTokenCount": 10, "candidatesTokenCount": 1, "totalTokenCount": 11},
	}}
}
