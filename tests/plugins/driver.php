<?php

/** Runs the PHP on standard input, with $client and $given at hand, and prints what it returns as JSON. */

declare(strict_types=1);

namespace Retold\Client;

require __DIR__ . '/../../plugin_client/autoload.php';

set_error_handler(static fn (int $level, string $message): bool => throw new \ErrorException($message));

/** Needs no extension. It waits no longer than $patience, so that a time-out can be tested. */
final class StreamTransport implements Transport
{
    public function __construct(private readonly float $patience) {}

    public function send(Request $request): Response
    {
        [$headers, $body] = [$request->headers, (string) $request->body];
        if ($request->file !== null) {
            $headers['Content-Type'] = 'multipart/form-data; boundary=' . ($edge = bin2hex(random_bytes(16)));
            $part = static fn (
                string $names,
                string $value,
            ): string => "--$edge\r\nContent-Disposition: form-data; $names\r\n\r\n$value\r\n";
            foreach ($request->fields as $name => $value) {
                $body .= $part("name=\"$name\"", $value);
            }
            $body .=
                $part("name=\"file\"; filename=\"$request->filename\"", file_get_contents($request->file)) .
                "--$edge--\r\n";
        }
        $context = stream_context_create([
            'http' => [
                'method' => $request->method,
                'header' => array_map(
                    static fn (string $name): string => "$name: $headers[$name]",
                    array_keys($headers),
                ),
                'content' => $body,
                'timeout' => min($this->patience, $request->seconds),
                'follow_location' => 0,
                'ignore_errors' => true,
            ],
        ]);
        try {
            $stream = fopen($request->url, 'rb', false, $context);
        } catch (\ErrorException $error) {
            throw ServiceError::unreachable($error->getMessage());
        }
        $head = implode("\n", stream_get_meta_data($stream)['wrapper_data']);
        $type = preg_match('/^Content-Type: (.*)$/mi', $head, $found) ? $found[1] : '';
        return new Response((int) explode(' ', $head)[1], $type, stream_get_contents($stream));
    }
}

/** How a call failed, or null if it did not. */
function failure(\Closure $call): ?array
{
    try {
        $call();
        return null;
    } catch (ServiceError $error) {
        return ['reason' => $error->reason, 'temporary' => $error->temporary, 'message' => $error->getMessage()];
    }
}

[$code, $given] = json_decode(stream_get_contents(STDIN), true);
$client = new Client(new StreamTransport($given['patience'] ?? INF), $given['address'] ?? '', $given['key'] ?? '');
echo json_encode(eval("namespace Retold\\Client; $code"), JSON_THROW_ON_ERROR);
