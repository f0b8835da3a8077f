<?xml version="1.0" encoding="utf-8"?>
<EspalierNodes Version="1" AgentType="Sentry">
  <Parameter Name="shots" Type="System.Int32" DefaultValue="4" DisplayName="shots" Desc="" Display="true" />
  <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
    <Comment Background="Red" Text="Before all else" Label="迎敌" />
    <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="3" Notify="OnResultChange" ObserverAborts="LowerPriority" Operator="IsSet" Opl="bool @Key.Watch::alarm" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="4" PrefabName="../Prefabs/salute" PrefabNodeId="0">
        <Comment Background="NoColor" Text="Prefab[salute]" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="5" Method="Self.Sentry::Say(&quot;Halt&quot;)" PrefabName="../Prefabs/salute" PrefabNodeId="1" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="true" Id="6" Method="Self.Sentry::Say(&quot;站住&quot;)" PrefabName="../Prefabs/salute" PrefabNodeId="2" ResultFunctor="&quot;&quot;" ResultOption="BT_SUCCESS">
            <Comment Background="NoColor" Text="" />
          </Node>
        </Connector>
      </Node>
      <Node Class="Espalier.Custom.Volley" Arg.shots="int Self.Sentry::shots" Enable="true" HasOwnPrefabData="false" Id="7" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
      </Node>
      <Node Class="Espalier.SetBool" Enable="true" HasOwnPrefabData="false" Id="8" Opl="bool @Key.Watch::alarm" Opr="const bool false" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
      </Node>
    </Connector>
  </Node>
</EspalierNodes>