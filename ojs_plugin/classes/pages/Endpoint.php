<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\core\Application;
use APP\core\Request;
use APP\handler\Handler;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Words;
use Illuminate\Http\Response;
use PKP\security\authorization\ContextAccessPolicy;

/**
 * What the plugin's handlers share. They are page handlers, since plugins add API routes differently in each release
 * of 3.5. The public method of each operation takes OJS's arguments and returns the answer's body.
 */
abstract class Endpoint extends Handler
{
    /** @var list<string> */
    public const OPERATIONS = [];
    /** @var list<int> */
    protected const ROLES = [];

    public function __construct()
    {
        parent::__construct();
        $this->addRoleAssignment(static::ROLES, static::OPERATIONS);
    }

    /** @param array<string, string|int> $query */
    public static function address(string $page, string $operation, array $query = []): string
    {
        $request = Application::get()->getRequest();
        return $request->getDispatcher()->url($request, Application::ROUTE_PAGE, null, $page, $operation, null, $query);
    }

    public function authorize($request, &$args, $roleAssignments): bool
    {
        $this->addPolicy(new ContextAccessPolicy($request, $roleAssignments));
        return parent::authorize($request, $args, $roleAssignments);
    }

    protected function journal(Request $request): Journal
    {
        return Journal::open($request->getContext());
    }

    /** @param ?string $token If it does not come in the header that OJS's own scripts use */
    protected function isGenuinePost(Request $request, ?string $token = null): bool
    {
        return $request->isPost() &&
            hash_equals($request->getSession()->token(), $token ?? ($_SERVER['HTTP_X_CSRF_TOKEN'] ?? ''));
    }

    /** @param array<string, mixed> $answer */
    protected function json(array $answer, int $status = 200): string
    {
        $body = json_encode((object) $answer, JSON_INVALID_UTF8_SUBSTITUTE | JSON_HEX_TAG);
        return $this->answer($body, ['Content-Type' => 'application/json'], $status);
    }

    protected function refusal(): string
    {
        return $this->json(['error' => Words::get('refused')], 403);
    }

    /** @param array<string, string> $headers */
    protected function answer(string $body, array $headers, int $status = 200): string
    {
        http_response_code($status);
        // OJS sends its cookies afterwards, and with them this object's status.
        app(Response::class)->setStatusCode($status);
        foreach (
            $headers + ['Cache-Control' => 'private, no-store', 'X-Content-Type-Options' => 'nosniff']
            as $name => $value
        ) {
            header("$name: $value");
        }
        return $body;
    }
}
